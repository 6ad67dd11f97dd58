# One image for all seven services. Build it from the root of the repository.
ARG PYTHON_IMAGE=python:3.11-slim-bookworm

FROM ${PYTHON_IMAGE} AS installed
# The wheel holds the browser app, which takes Node.js to build and not to serve.
RUN command -v npm || { apt-get update && apt-get install --yes --no-install-recommends nodejs npm; }
WORKDIR /source
COPY . .
RUN python3 -m venv /opt/casewright \
    && /opt/casewright/bin/pip install --quiet --no-cache-dir --constraint requirements.txt .

FROM ${PYTHON_IMAGE}
# The report's fonts: Liberation has the widths that diagrams are laid out for, DejaVu has symbols,
# and Noto CJK has Japanese.
ARG FONTS="fonts-noto-cjk fonts-liberation fonts-dejavu-core"
RUN [ -z "$FONTS" ] || { apt-get update && apt-get install --yes --no-install-recommends $FONTS \
    && rm -rf /var/lib/apt/lists/*; }
COPY --from=installed /opt/casewright /opt/casewright
# The official image comes without compiled files, which a read-only container could never keep.
# A new volume takes its owner and mode from the directory that it is mounted on.
RUN python3 -m compileall -qq -x 'site-packages|/tests?/' \
        "$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
    && install --directory --owner 10001 --group 10001 --mode 700 /data /files
ENV PATH=/opt/casewright/bin:$PATH CASEWRIGHT_DATA=/data
USER 10001:10001
ENTRYPOINT ["casewright"]
CMD ["serve", "--host", "0.0.0.0"]
