FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates espeak-ng libatomic1 python3-venv \
    && rm -rf /var/lib/apt/lists/*
COPY . /source
RUN python3 -m venv /app && /app/bin/pip install --no-cache-dir -c /source/constraints.txt /source
ENV VOICE_GAME_HOME=/data/family XDG_DATA_HOME=/data
CMD ["/app/bin/python", "/source/scripts/home_assistant_app.py"]
