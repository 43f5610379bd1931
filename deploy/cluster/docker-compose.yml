# Two nodes behind nginx, on PostgreSQL and Valkey. It needs two passwords in .env: see .env.example.
name: fairground-cluster

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options:
      max-size: 10m
      max-file: '5'

x-checks: &checks
  interval: 2s
  timeout: 5s
  retries: 5
  start_period: 60s

x-node: &node
  <<: *service
  build:
    context: ../..
    args:
      - BASE_IMAGE
  env_file:
    - path: .env
      required: false
  # These have to agree with the other services, whatever .env says.
  environment:
    FAIRGROUND_HOST: 0.0.0.0
    FAIRGROUND_PORT: '8080'
    FAIRGROUND_LINE_PORT: ${FAIRGROUND_LINE_PORT:-4713}
    FAIRGROUND_TRUST_PROXY: 'true'
    FAIRGROUND_DATABASE_URL: postgres://fairground@postgres/fairground
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as .env.example shows}
    FAIRGROUND_REDIS_URL: redis://:${VALKEY_PASSWORD:?set it in .env, as .env.example shows}@valkey
  # Whichever node leads makes the daily backup, and any node shows it.
  volumes:
    - backups:/backups
  networks: [front, back]
  depends_on:
    postgres:
      condition: service_healthy
    valkey:
      condition: service_healthy
  healthcheck:
    <<: *checks
    interval: 5s
    test:
      - CMD
      - node
      - -e
      - fetch('http://127.0.0.1:8080/readyz').then(({ ok }) => process.exit(Number(!ok)))

services:
  proxy:
    <<: *service
    image: nginx:1.28-alpine
    # The line port is the same inside and out, so the arcade tells its visitors the right one.
    ports:
      - '${PUBLISH_ADDRESS:-}:${FAIRGROUND_PORT:-8080}:8080'
      - '${PUBLISH_ADDRESS:-}:${FAIRGROUND_LINE_PORT:-4713}:${FAIRGROUND_LINE_PORT:-4713}'
    environment:
      NGINX_ENVSUBST_OUTPUT_DIR: /etc/nginx
      FAIRGROUND_LINE_PORT: ${FAIRGROUND_LINE_PORT:-4713}
    volumes:
      - ./nginx.conf:/etc/nginx/templates/nginx.conf.template:ro
    networks: [front]
    # The image's own signal would wait for every WebSocket to close.
    stop_signal: SIGTERM
    depends_on:
      node1:
        condition: service_healthy
      node2:
        condition: service_healthy
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8080/healthz']

  node1: *node
  node2: *node

  postgres:
    <<: *service
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: fairground
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as .env.example shows}
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256m
    networks: [back]
    healthcheck:
      <<: *checks
      # Over TCP, since its first start has a stage that answers on the socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, fairground]

  valkey:
    <<: *service
    image: valkey/valkey:8-alpine
    # It only passes messages on, so it saves nothing.
    command:
      - valkey-server
      - --save
      - ''
      - --requirepass
      - ${VALKEY_PASSWORD:?set it in .env, as .env.example shows}
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?set it in .env, as .env.example shows}
    networks: [back]
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]

networks:
  front:
  back:
    internal: true

volumes:
  postgres:
  backups:
