"""One measurement for `benchmarks.speed`, in a process of its own: WORLD CORE SECONDS."""

import json
import resource
import sys
import time

import engine.pascal.image
import zztick

_WARM_UP_INTERRUPTS = 2


def main(world: str, core: str, seconds: float) -> None:
    game = zztick.open_world(world, core=core, seed=1991, speed=0)
    game.step(_WARM_UP_INTERRUPTS)
    first_tick, start = game.ticks, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        game.step(1 + game.interrupt // 50)
    result = {
        "rate": (game.ticks - first_tick) / spent,
        "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
        "compiled": not engine.pascal.image.__file__.endswith(".py"),
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], float(sys.argv[3]))
