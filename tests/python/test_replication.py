"""A server and a client on a perfect link."""

import pintle
import pytest
from pytest import approx
from test_world import BALL


class End:
    def __init__(self, role: str) -> None:
        puck = {"name": "puck", "actor": {"mass": 1, "linear_damping": 0, "shapes": [BALL]}}
        self.scene = pintle.Scene(gravity=(0, 0, 0))
        self.scene.load({"objects": [puck]})
        self.puck, self.net = self.scene["puck"].body, pintle.Replicator(self.scene.world, role)
        assert self.scene.replicate(self.net) == 2
        self.net.connect(0, 2**63)


def exchange(server: End, client: End, ticks: int) -> None:
    for _ in range(ticks):
        server.scene.step()
        for _ in range(client.net.pace()):
            client.scene.step()
        for sender, receiver in ((server, client), (client, server)):
            if packet := sender.net.write_packet(0):
                receiver.net.read_packet(0, packet)


def test_an_input_moves_the_servers_body_and_the_client_follows() -> None:
    server, client = End("server"), End("client")

    def steer(tick: pintle.Record) -> None:
        if [each.bytes for each in tick.inputs] == [b"\0\3"]:
            server.puck.linear_velocity = (3, 0, 0)

    server.net.on_tick(steer)
    client.net.set_input(b"\0\3")
    client.net.set_focus(0, [client.puck])
    exchange(server, client, 90)
    lead = (client.net.status().tick - server.net.status().tick) / 60
    assert server.puck.position[0] > 3 and client.net.find(1) == client.puck and client.net.find(2) is None
    assert client.net.render_poses([client.puck])["position"][0, 0] == approx(
        server.puck.position[0] + 3 * lead, abs=0.1
    )
    assert client.net.body_info(client.puck).mode == "default"


def test_a_new_body_is_announced() -> None:
    server, client = End("server"), End("client")
    server.net.add(server.scene.world.add_body(BALL, position=(0, 5, 0)), 7, kind=9)
    exchange(server, client, 10)
    (event,) = client.net.take_events()
    assert (event.type, event.id, event.kind, event.object) == ("appeared", 7, 9, None)
    assert event.pose.position == approx((0, 5, 0), abs=0.01)


def test_bad_packets_and_callbacks_are_errors() -> None:
    client = End("client")
    with pytest.raises(pintle.Error):
        client.net.read_packet(0, b"not a packet of ours")
    for action in (client.scene.close, client.scene.world.step, client.net.destroy):
        client.net.on_tick(lambda tick, action=action: action())  # type: ignore[misc]
        with pytest.raises(pintle.Error):
            client.scene.world.step()
