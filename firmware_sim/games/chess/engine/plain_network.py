"""The network in numpy, for the plain engine and the policy's inputs. It equals `nnue` exactly."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from firmware_sim.games.chess.engine.attack_maps import Men, planes
from firmware_sim.games.chess.engine.weights import BUCKETS, MASKS, OUTPUT_BUCKETS, shipped_weights
from firmware_sim.search.weights import ACTIVATION_SCALE, screlu


def network_outputs(own: Men, rival: Men) -> NDArray[np.int64]:
    """For each position, what is added to the material of `own`, which moves, and up the board."""
    weights, total = shipped_weights(), np.zeros(own.shape[1], np.int64)
    for perspective, sides in enumerate(((own, rival), (rival.byteswap(), own.byteswap()))):
        boards = planes(np.stack(sides, axis=1).reshape(12, -1)).reshape(-1, 12, 8, 8)
        kings = boards[:, -2].reshape(-1, 64).argmax(axis=1)
        is_mirrored, king_buckets = MASKS[0, kings] != 0, BUCKETS[0, kings]
        boards[is_mirrored] = boards[is_mirrored, ..., ::-1]
        features = boards.reshape(len(boards), -1)
        buckets = np.minimum((features.sum(axis=1, dtype=np.int64) - 1) // 4, OUTPUT_BUCKETS - 1)
        for king_bucket in set(king_buckets.tolist()):
            these = king_buckets == king_bucket
            sums = (features[these] @ _input_weights(king_bucket)).astype(np.int32)
            hidden = screlu(sums.astype(np.int16) + weights.unit_biases)
            total[these] += (hidden * weights.output_weights[buckets[these], perspective]).sum(1)
    outputs: NDArray[np.int64] = total // ACTIVATION_SCALE**2 + weights.output_biases[buckets]
    return outputs


@cache
def _input_weights(king_bucket: int) -> NDArray[np.float32]:
    """Floating point multiplies faster, and is exact for whole sums below 2^24."""
    return np.asarray(shipped_weights().input_weights[king_bucket], np.float32)
