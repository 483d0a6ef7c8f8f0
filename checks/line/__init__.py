"""The line under the feed, where chat and dice are typed."""
