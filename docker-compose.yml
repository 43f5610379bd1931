# `docker compose up` needs no edits. To change a port or any other setting, copy .env.example to .env.
services:
  fairground:
    build:
      context: .
      args:
        - BASE_IMAGE
    restart: unless-stopped
    # Each port is the same inside and out, so the arcade tells its visitors the right one.
    ports:
      # Behind a proxy it is published on loopback only, or a visitor who came directly could claim any address.
      - '${PUBLISH_ADDRESS:-${FAIRGROUND_TRUST_PROXY:+127.0.0.1}}:${FAIRGROUND_PORT:-8080}:${FAIRGROUND_PORT:-8080}'
      - '${PUBLISH_ADDRESS:-}:${FAIRGROUND_LINE_PORT:-4713}:${FAIRGROUND_LINE_PORT:-4713}'
    env_file:
      - path: .env
        required: false
    environment:
      # Empty leaves the arcade open to all who can reach it.
      FAIRGROUND_JOIN_CODE: ${FAIRGROUND_JOIN_CODE:-}
      # These four have to agree with `ports` and `volumes`, whatever .env says.
      FAIRGROUND_HOST: 0.0.0.0
      FAIRGROUND_DATA_DIR: /data
      FAIRGROUND_PORT: ${FAIRGROUND_PORT:-8080}
      FAIRGROUND_LINE_PORT: ${FAIRGROUND_LINE_PORT:-4713}
    volumes:
      - data:/data
      - backups:/backups
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: '5'

volumes:
  data:
  backups:
