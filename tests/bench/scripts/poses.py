"""poses.py SCENE STEPS"""

import sys
import time

import pintle

world = pintle.Scene(sys.argv[1], plugin=pintle.Plugin(threads=1)).world
bodies = world.bodies
for _ in range(int(sys.argv[2])):
    start = time.process_time()
    world.step()
    states = bodies.states()
    print(time.process_time() - start)
print(f"{states['position'][-1, 1]:.6f}")
