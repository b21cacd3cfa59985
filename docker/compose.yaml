# docker compose -f docker/compose.yaml up
name: parlor

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "7275:7275"
    # Taken from your shell or from docker/.env, and left unset otherwise. Every flag has such a variable.
    environment:
      - PARLOR_PUBLIC_URL
      - PARLOR_PASSWORD
    volumes:
      - data:/data
    read_only: true
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    restart: unless-stopped

volumes:
  data:
