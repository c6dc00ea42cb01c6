format: 1
description: The passing errors and the latencies of 18 logged calls.
