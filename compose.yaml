# See docs/deployment.md. There is no default password: put POSTGRES_PASSWORD in a .env file beside this one.
services:
  lab:
    build: .
    command: ["serve", "--host", "0.0.0.0", "--public-url", "${PUBLIC_URL:-http://localhost:4000}"]
    environment:
      DATABASE_URL: postgresql://studentsim@database/studentsim
      # Apart from the address, where some characters would have to be escaped.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    ports: ["127.0.0.1:4000:4000"]
    volumes: ["data:/data"]
    depends_on:
      database: { condition: service_healthy }
    # Collects the processes that jobs leave.
    init: true
    stop_grace_period: 30s
    restart: unless-stopped

  database:
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: studentsim
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the image first runs a temporary server on its socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "studentsim"]
      interval: 5s
      retries: 20
    restart: unless-stopped

volumes:
  data:
  database:
