#!/bin/sh
# What an operator of Tern might have. Try: changebook upgrade 1.9.3 latest content --uses content/deploy
exec tern agent \
  --spool-dir /var/spool/tern \
  --lease-ttl 60s
