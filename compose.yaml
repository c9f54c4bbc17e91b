# Boréal on PostgreSQL, Redis and OpenSearch. docs/deployment.md says how to make the .env file.
name: boreal

x-role: &role
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  env_file: [{ path: .env, required: false }] # any other BOREAL_* setting
  environment:
    BOREAL_SECRET_KEY: ${BOREAL_SECRET_KEY:?see docs/deployment.md}
    BOREAL_PUBLIC_URL: ${BOREAL_PUBLIC_URL:-http://localhost:8000}
    BOREAL_DATABASE_URL: postgresql://boreal:${POSTGRES_PASSWORD:?see docs/deployment.md}@postgres/boreal
    BOREAL_REDIS_URL: redis://:${REDIS_PASSWORD:?see docs/deployment.md}@redis:6379/0
    BOREAL_OPENSEARCH_URL: http://opensearch:9200
  networks: [outside, servers]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
    opensearch: { condition: service_healthy }

x-server: &server
  restart: unless-stopped
  networks: [servers]

x-probe: &probe
  interval: 10s
  timeout: 10s
  retries: 6
  start_period: 2m

services:
  web:
    <<: *role
    command: [serve, --port, "8000"]
    ports: ["127.0.0.1:8000:8000"] # for a reverse proxy on this host
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]

  crawler:
    <<: *role
    command: [crawler]
    deploy: { replicas: 2 }

  worker:
    <<: *role
    command: [worker]
    deploy: { replicas: 2 }

  scheduler:
    <<: *role
    command: [scheduler]

  postgres:
    <<: *server
    image: postgres:15
    shm_size: 256m
    environment:
      POSTGRES_USER: boreal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deployment.md}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *probe
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, boreal]

  redis: # it holds only wake-ups and rate limits, so it saves nothing
    <<: *server
    image: redis:7.2
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?see docs/deployment.md}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?see docs/deployment.md}
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]

  opensearch: # it has no accounts: nothing but the services above is on its network
    <<: *server
    image: opensearchproject/opensearch:3.5.0
    environment:
      discovery.type: single-node
      DISABLE_INSTALL_DEMO_CONFIG: "true"
      DISABLE_SECURITY_PLUGIN: "true"
      OPENSEARCH_JAVA_OPTS: -Xms1g -Xmx1g
    ulimits:
      nofile: 65536
    volumes: ["opensearch:/usr/share/opensearch/data"]
    healthcheck:
      <<: *probe
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:9200/_cluster/health"]

networks:
  outside:
  servers:
    internal: true

volumes:
  postgres:
  opensearch:
