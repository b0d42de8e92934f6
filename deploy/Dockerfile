# Build from the repository's root: docker build -f deploy/Dockerfile -t quizmetry .
FROM python:3.15-slim
# Set this to PyTorch's index of CPU builds, for an image that is gigabytes smaller.
ARG PIP_EXTRA_INDEX_URL
RUN --mount=target=/source \
    pip install --no-cache-dir -c /source/constraints.txt /source \
    && useradd --create-home quizmetry \
    && install -d -o quizmetry -m 700 /data /home/quizmetry/.cache
USER quizmetry
ENV QUIZMETRY_HOME=/data QUIZMETRY_HOST=0.0.0.0
EXPOSE 8000
ENTRYPOINT ["quizmetry"]
CMD ["serve"]
