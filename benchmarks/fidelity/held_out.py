"""Systems that played no part in the design of the automatic embedding."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from case import ROWS, Array, Case
from scipy.integrate import odeint

Rule = Callable[..., Sequence[float]]
TRANSIENT = 2000


def flow(rates: Rule, start: Sequence[float], step: float) -> Array:
    times = step * np.arange(TRANSIENT + ROWS)
    return odeint(lambda state, _: rates(*state), start, times, rtol=1e-9, atol=1e-11)[TRANSIENT:]


def orbit(update: Rule, state: Sequence[float]) -> Array:
    states = [state := update(*state) for _ in range(TRANSIENT + ROWS)]
    return np.array(states[TRANSIENT:])


def delayed(rate: Callable[[float, float], float], delay: float, samples_per_delay: int) -> Array:
    """Euler steps. The state is the value at five times across one delay."""
    steps = 40 * samples_per_delay
    values = [0.9] * (steps + 1)
    for _ in range(40 * (TRANSIENT + ROWS)):
        values.append(values[-1] + delay / steps * rate(values[-1], values[-1 - steps]))
    now = len(values) - 1 - 40 * np.arange(ROWS)[::-1]
    return np.stack([np.take(values, now - steps * part // 4) for part in range(5)], axis=1)


def food_chain(x: float, y: float, z: float) -> Sequence[float]:
    grazing, hunting = 5 * x * y / (1 + 3 * x), 0.1 * y * z / (1 + 2 * y)
    return x * (1 - x) - grazing, grazing - hunting - 0.4 * y, hunting - 0.01 * z


def aizawa(x: float, y: float, z: float) -> Sequence[float]:
    lift = 0.6 + 0.95 * z - z**3 / 3 - (x * x + y * y) * (1 + 0.25 * z) + 0.1 * z * x**3
    return (z - 0.7) * x - 3.5 * y, 3.5 * x + (z - 0.7) * y, lift


def cases() -> list[Case]:
    lozi = orbit(lambda x, y: (1 - 1.7 * abs(x) + y, 0.5 * x), (0.1, 0.1))
    holmes = orbit(lambda x, y: (y, -0.2 * x + 2.77 * y - y**3), (1.6, 0))
    neuron = orbit(
        lambda x, y: (x * x * math.exp(y - x) + 0.03, 0.89 * y - 0.18 * x + 0.28), (1, 1)
    )
    ikeda = delayed(lambda now, then: -now + 4 * math.sin(then), 2, 10)
    mackey_glass = delayed(lambda now, then: 0.2 * then / (1 + then**10) - 0.1 * now, 23, 8)
    chain = flow(food_chain, (0.8, 0.2, 9), 3)
    rucklidge = flow(lambda x, y, z: (-2 * x + 6.7 * y - y * z, x, y * y - z), (1, 0, 4.5), 0.1)
    arneodo = flow(lambda x, y, z: (y, z, 5.5 * x - 3.5 * y - z - x**3), (0.5, -1, 0.5), 0.03)
    moore_spiegel = flow(
        lambda x, y, z: (y, z, -z - (6 - 20 + 20 * x * x) * y - 6 * x), (0.1, 0, 0), 0.2
    )
    burke_shaw = flow(
        lambda x, y, z: (-10 * (x + y), -y - 10 * x * z, 10 * x * y + 4.272), (0.6, 0, 0), 0.01
    )
    torus = flow(aizawa, (0.1, 0, 0), 0.3)
    return [
        Case("Lozi map", lozi, [0], 0),
        Case("Holmes map", holmes, [0], 0.05),
        Case("Chialvo map", neuron, [0], 0.02),
        Case("Ikeda delay equation", ikeda, [0], 0),
        Case("Mackey-Glass, delay 23", mackey_glass, [0], 0.1),
        Case("food chain, fast and slow", chain, [0], 0),
        Case("food chain, two columns", chain, [0, 2], 0.05),
        Case("Rucklidge", rucklidge, [0], 0.05),
        Case("Arneodo, finely sampled", arneodo, [0], 0.05),
        Case("Burke-Shaw, finely sampled", burke_shaw, [0], 0),
        Case("Moore-Spiegel, coarsely sampled", moore_spiegel, [0], 0),
        Case("Aizawa, coarsely sampled", torus, [0], 0.05),
    ]
