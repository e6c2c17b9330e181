# Puts a Citus coordinator and two workers in the place of docker-compose.yml's PostgreSQL:
# `docker compose -f docker-compose.yml -f deploy/citus.yml up --build`. See docs/scaling.md.
name: taleloom-citus # So its volumes are not those of the plain database.

x-node: &node
  image: citusdata/citus:14.0.0 # On PostgreSQL 18. It creates the extension at its first start.
  platform: linux/amd64
  command: [postgres, -c, wal_level=logical, -c, max_connections=300, -c, citus.enable_statistics_collection=off]
  environment:
    POSTGRES_USER: taleloom
    POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-taleloom}
    PGPASSWORD: ${POSTGRES_PASSWORD:-taleloom} # With which the nodes sign in to each other.
  healthcheck:
    test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "taleloom"]
    interval: 5s
    timeout: 5s
    start_period: 30s
  restart: unless-stopped

services:
  postgres: *node # The coordinator.

  worker-1:
    <<: *node
    volumes: ["worker-1:/var/lib/postgresql"]

  worker-2:
    <<: *node
    volumes: ["worker-2:/var/lib/postgresql"]

  # This and `distribute` run at every start, and change nothing after the first.
  add-workers:
    image: citusdata/citus:14.0.0
    platform: linux/amd64
    entrypoint: [psql, --host=postgres, --username=taleloom, --set=ON_ERROR_STOP=1]
    command:
      - --command=SELECT citus_set_coordinator_host('postgres', 5432)
      - --command=SELECT citus_add_node('worker-1', 5432)
      - --command=SELECT citus_add_node('worker-2', 5432)
    environment:
      PGPASSWORD: ${POSTGRES_PASSWORD:-taleloom}
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }
      worker-1: { condition: service_healthy }
      worker-2: { condition: service_healthy }

  distribute:
    build: .
    command: [migrate, --distribute]
    environment:
      TALELOOM_DATABASE_URL: postgresql://taleloom@postgres:5432/taleloom
      PGPASSWORD: ${POSTGRES_PASSWORD:-taleloom}
    depends_on:
      add-workers: { condition: service_completed_successfully }

  server-1:
    depends_on:
      distribute: { condition: service_completed_successfully }

volumes:
  worker-1:
  worker-2:
