"""What the GM prepares: who is in a scene, its note, and the calls that it has ready."""
