"""A real S3-compatible server on loopback, with one bucket and one pair of keys."""

import json
import secrets
import subprocess
from pathlib import Path

import httpx
from obstore.exceptions import BaseError
from obstore.store import S3Store

from tests.integration.processes import Process, free_port, wait_until

_FIND = Path(__file__).parents[3] / "scripts" / "find-seaweedfs"
BUCKET = "cases"


class S3Server(Process):
    def __init__(self, folder):
        weed = subprocess.run([_FIND], stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
        self.keys = {"accessKey": "tests", "secretKey": secrets.token_hex()}
        identity = {"name": "tests", "credentials": [self.keys], "actions": ["Admin"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        (folder / "objects").mkdir()
        self._ports = {part: free_port() for part in ("master", "volume", "filer", "s3")}
        self.url = f"http://127.0.0.1:{self._ports['s3']}"
        command = [weed, "server", "-ip=127.0.0.1", "-dir=objects", "-master.telemetry=false"]
        command += ["-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-volume.max=100"]
        command += ["-master.volumeSizeLimitMB=256", "-volume.preStopSeconds=0"]
        command += ["-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"]
        for part, port in self._ports.items():
            command += [f"-{part}.port={port}", f"-{part}.port.grpc={free_port()}"]
        super().__init__(command, folder / "seaweedfs.log")
        self.objects = S3Store(
            BUCKET,
            endpoint=self.url,
            access_key_id=self.keys["accessKey"],
            secret_access_key=self.keys["secretKey"],
            client_options={"allow_http": True},
            retry_config={"max_retries": 0},
        )

    def start(self):
        super().start()
        wait_until(self._takes_writes, "SeaweedFS")
        return self

    def variables(self, prefix):
        return {
            "CASEWRIGHT_STORE": f"s3://{BUCKET}/{prefix}",
            "CASEWRIGHT_STORE_ENDPOINT": self.url,
            "CASEWRIGHT_STORE_ACCESS_KEY": self.keys["accessKey"],
            "CASEWRIGHT_STORE_SECRET_KEY": self.keys["secretKey"],
        }

    def paths(self, prefix):
        return [each["path"] for each in self.objects.list(prefix).collect()]

    def _takes_writes(self):
        assert self.popen.poll() is None, self.output()
        try:
            # To the filer, a bucket is a folder.
            httpx.post(
                f"http://127.0.0.1:{self._ports['filer']}/buckets/{BUCKET}/", trust_env=False
            )
            return self.objects.put("probe", b"probe")
        except (httpx.TransportError, BaseError, OSError):
            return False
