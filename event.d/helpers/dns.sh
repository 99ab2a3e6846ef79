# shellcheck shell=bash disable=SC2034
# The gateway sends what nodes ask of port 53 here. So the master's own port 53 stays free for a server such as Pi-hole.
dns_port=7253
