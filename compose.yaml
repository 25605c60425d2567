# Untested: it has not been run. Put POSTGRES_PASSWORD, TIEOUT_MODEL and the model's key in .env, then:
#   docker compose up --build --detach && docker compose logs serve

x-tieout: &tieout
  build: .
  restart: unless-stopped
  env_file: .env
  environment:
    TIEOUT_DATABASE: postgresql://tieout@postgres/tieout
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    TIEOUT_TEMPORAL: temporal:7233
    TIEOUT_CHROMA: http://chroma:8000
  depends_on:
    postgres: {condition: service_healthy}
    temporal: {condition: service_started}
    chroma: {condition: service_started}

services:
  serve:
    <<: *tieout
    ports: ["127.0.0.1:8000:8000"]
  worker:
    <<: *tieout
    command: [worker]
    deploy: {replicas: 2}
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tieout
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck: {test: [CMD, pg_isready, --host, 127.0.0.1, --username, tieout], interval: 2s, retries: 30}
    volumes: [postgres:/var/lib/postgresql/data]
  temporal:  # its development server
    image: temporalio/temporal
    restart: unless-stopped
    command: >-
      server start-dev --headless --ip 0.0.0.0 --db-filename /home/temporal/temporal.db
      --dynamic-config-value frontend.enableServerVersionCheck=false
    environment: {TEMPORAL_VERSION_CHECK_DISABLED: "1"}
    volumes: [temporal:/home/temporal]
  chroma:
    image: chromadb/chroma:1.5.9
    restart: unless-stopped
    volumes: [chroma:/data]

volumes: {postgres: {}, temporal: {}, chroma: {}}
