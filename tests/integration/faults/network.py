"""A deployment with three NATS nodes, whose links nftables can cut.

It runs only in a network namespace that it made, so that no rule touches the machine's own traffic.
Each service reaches the broker at a loopback address of its own, and each owner has its own port
for the database. That is how a rule picks one link.
"""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

from tests.integration.cluster import Cluster, DeployedBroker
from tests.integration.processes import free_port, program, wait_until
from tests.integration.relay import Relay

# In the namespace: the one that it was made from.
_OUTSIDE = "FAULTS_OUTER_NETWORK"


def enter_namespace(module):
    """Starts this command again, in a namespace of its own, unless it is there already."""
    here = str(os.stat("/proc/self/ns/net").st_ino)  # noqa: PTH116
    if os.environ.setdefault(_OUTSIDE, here) == here:
        as_user = ["--map-current-user", "--keep-caps"] if os.geteuid() else []
        again = [sys.executable, "-m", module, *sys.argv[1:]]
        os.execvp("unshare", ["unshare", "--net", *as_user, *again])
    subprocess.run([program("ip"), "link", "set", "lo", "up"], check=True)


class NetworkedCluster(Cluster):
    def __init__(self, folder, doubled):
        assert os.environ.get(_OUTSIDE), "call enter_namespace first"
        super().__init__(folder, doubled)
        self.nodes = [self.nats]
        for number in (2, 3):
            (own := folder / f"node-{number}").mkdir()
            self.nodes.append(DeployedBroker(own))
        self.route_ports = [free_port() for _ in self.nodes]
        routes = [f"nats://127.0.0.1:{port}" for port in self.route_ports]
        for node, route in zip(self.nodes, routes, strict=True):
            node.env = self.nats.env
            node.command += ["--addr", "0.0.0.0", "--cluster", route, "--routes", ",".join(routes)]
            node.command += ["--cluster_name", "casewright", "--no_advertise"]
        self.addresses = {each: f"127.0.1.{n}" for n, each in enumerate(self.services, 1)}
        for service, address in self.addresses.items():
            first = self.nats.url_for(service.name).replace("127.0.0.1", address)
            others = (f"nats://{address}:{node.port}" for node in self.nodes[1:])
            service.env["CASEWRIGHT_NATS"] = ",".join([first, *others])
        self.database_links = [Relay(self.postgres.port) for _ in self.replicas["model-owner"]]
        for owner, link in zip(self.replicas["model-owner"], self.database_links, strict=True):
            own = self.database.replace(f":{self.postgres.port}/", f":{link.port}/")
            owner.env["CASEWRIGHT_DATABASE"] = own

    def start(self):
        for link in self.database_links:
            self._cleanup.enter_context(link)
        for node in self.nodes[1:]:
            self._cleanup.callback(node.stop)
            node.start()
        return super().start()


def _nft(*rules):
    subprocess.run([program("nft"), "-f", "-"], input="\n".join(rules), text=True, check=True)


def _has_dropped():
    listing = [program("nft"), "list", "counter", "ip", "cut", "dropped"]
    return "packets 0 " not in subprocess.check_output(listing, text=True)


def partitions(cluster, campaign, lasting):
    random = campaign.random

    @contextmanager
    def cut(kind, *links):
        link = random.choice(links)
        _nft(
            "add table ip cut",
            "add counter ip cut dropped",
            "add chain ip cut input { type filter hook input priority 0; }",
            *(f"add rule ip cut input {way} {link} counter name dropped drop" for way in kind),
        )
        try:
            wait_until(_has_dropped, "the rule to drop a packet")
            lasting.wait()
            yield
        finally:
            _nft("delete table ip cut")

    @contextmanager
    def node_lost():
        (node := random.choice(cluster.nodes)).stop(signal.SIGKILL)
        campaign.wait_for_progress("work to go on over the other two nodes")
        yield
        node.start()

    by_address = partial(cut, ("ip saddr", "ip daddr"))
    by_port = partial(cut, ("tcp sport", "tcp dport"))
    owners = [link.port for link in cluster.database_links]

    def together(ports):
        return f"{{ {', '.join(map(str, ports))} }}"

    return {
        **{
            f"{name} cut from NATS": partial(by_address, *map(cluster.addresses.get, replicas))
            for name, replicas in cluster.replicas.items()
            if name not in ("ai-provider", "sccg-review")
        },
        "an owner cut from PostgreSQL": partial(by_port, *owners),
        "both owners cut from PostgreSQL": partial(by_port, together(owners)),
        "materializer cut from Redis": partial(by_port, cluster.redis.port),
        "NATS nodes cut from each other": partial(by_port, together(cluster.route_ports)),
        "a NATS node lost": node_lost,
    }
