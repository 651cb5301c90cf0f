# The Home Assistant app. It stands here, beside its Dockerfile, so that the build has the whole project.
name: Voice game
version: 3.0.0
slug: voice_game
description: An offline voice host for preschool games
arch: [amd64, aarch64]
homeassistant: 2026.12.0
discovery: [wyoming]
# No port is open to the house unless the owner gives one.
ports:
  10700/tcp: null
backup_exclude: ["*/models"]
