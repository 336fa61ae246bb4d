"""`pintle net`, and the ENet sample as three processes on loopback."""

import math
import subprocess
import unittest

from harness import BUILD, SAMPLES, CliTest, rows

CROSSING = SAMPLES / "crossing.json"
AGREED = 0.005
TIMEOUT = 90


class NetTest(CliTest):
    def test_client_learns_of_pushes_only_from_packets(self) -> None:
        pushes = self.write("pushes.json", [{"tick": 20, "actor": "crate2", "impulse": [-8, 16, 0]}])
        for loss, agrees in ((0.3, True), (1, False)):
            link = ("--rtt-ms", 300, "--jitter-ms", 20, "--loss", loss, "--outage-at-ms", 500, "--outage-ms", 2000)
            files = ("--inputs", pushes, "--trace", "server", "--client-trace", "client")
            result = self.result("net", CROSSING, "--steps", 400, "--focal", "player0", *link, *files)
            server, client = (rows((self.folder / name).read_bytes()) for name in ("server", "client"))
            self.assertEqual(len(server), len(client))
            last = len(server) // 400
            apart = max(math.dist(a[:3], b[:3]) for a, b in zip(server[-last:], client[-last:], strict=True))
            self.assertEqual(apart < AGREED, agrees)
            self.assertGreater(result["kbit_per_s"], 0)

    def test_serving_does_not_change_the_simulation(self) -> None:
        scene = SAMPLES / "bridge.json"
        self.assertEqual(self.trace("net", scene, "--steps", 100), self.trace("run", scene, "--steps", 100))

    def test_unknown_focal_actor_is_refused(self) -> None:
        self.assertIn('"nobody"', self.pintle("net", CROSSING, "--focal", "nobody", status=2).stderr)


class SampleTest(CliTest):
    def start(self, program: str, port: str) -> subprocess.Popen[str]:
        command = [BUILD / "samples" / program, BUILD / "lib" / "libpintle.so", CROSSING, port, "127.0.0.1", "5"]
        process = self.enterContext(
            subprocess.Popen([str(part) for part in command], stdout=subprocess.PIPE, text=True)
        )
        self.addCleanup(process.kill)
        return process

    def outcome(self, process: subprocess.Popen[str]) -> dict[str, list[float]]:
        """Each actor's position, and an empty list for each joint that holds."""
        lines = process.communicate(timeout=TIMEOUT)[0].splitlines()
        self.assertEqual(process.returncode, 0)
        return {name: [float(x) for x in place] for name, _, *place in map(str.split, lines)}

    def test_two_clients_break_the_bridge_and_agree_with_the_server(self) -> None:
        server = self.start("net_server", "0")
        assert server.stdout
        port = server.stdout.readline().split()[-1]
        clients = [self.start("net_client", port) for _ in range(2)]
        truth = self.outcome(server)
        self.assertGreater(min(truth["player0"][0], truth["player1"][0]), 3)
        self.assertGreater(truth["crate1"][0], 0)
        self.assertLess(sum(not place for place in truth.values()), 5)
        for client in clients:
            seen = self.outcome(client)
            self.assertEqual(seen.keys(), truth.keys())
            self.assertLess(max(math.dist(seen[name], truth[name]) for name in truth), AGREED)


if __name__ == "__main__":
    unittest.main()
