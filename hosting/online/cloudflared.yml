# Given no file, cloudflared reads the user's own, whose `ingress` rules beat `--url`.
{}
