"""Running jobs: tasks, the workers that do them, clusters, and checkpoints.

A checkpoint is an SQLite database with `application_id` 0x6B706567 and `user_version` 5. A guess is
its number in code order, and a reply is numbered as in docs/files.md.

The table `notes` has a `key` and a `value`:

- `question`: JSON: the game as in a strategy file, and the arguments that the answer depends on.
  For `evaluate`, `ranking` has the `guesses` and `top`.
- `progress`: JSON: the proved bound (`floor`), the one-step trees that were `built`, and the beam,
  the work and the `presearched` parts of each search. For `evaluate`, the `costs` of each first
  guess's best tree take the place of the first two.
- `tree`: The best tree so far.
- `logged`, `log N`: For a certificate: the first marks the file, and the others hold the search's
  log from its byte N on, compressed with zlib. The log is the `Fact`s of `ext/prooflog/format.pxi`,
  each padded to 8 bytes.

A checkpoint of `check` has only two notes. Its `question` has the SHA-256 of the `certificate`, and
`checked` is the number of claims, from the first, that hold.

The table `positions` has a row for each position at the top of a search:

- `goal`: `guesses`, `misses` or `costs`, which is the cost; the limit on guesses, 2²⁹ for none; and
  the beam. Only with beam 0, which is none, is a bound proved.
- `path`: `GUESS=REPLY ` for each move after the root.
- `low`: The cost is at least this; 2⁵⁰ if no tree is in time.
- `tree`: The best known, or null.
- `guesses`, `lows`: Null, or a guess for each way to split the candidates (`uint32`) and a bound on
  each (`int64`). At the root of `evaluate`, the guesses that are evaluated.
- `splits`: JSON: the guesses whose parts have rows of their own.
- `seconds`: CPU time, apart from that in those rows.

A checkpoint of `build` has `strategy` in its `question`, and a row of the table `subtrees` for each
finished task:

- `secrets`: The start and size of a range of the secrets, as they are sorted by their replies, and
  the depth.
- `nodes`, `node_bytes`: The task's nodes, and the bytes of one: 13, or 7 where depth and reply take
  one each.
- `put_off`: JSON: the parts left to other tasks, each with its place among those nodes.

Arrays are little-endian, and compressed with zlib. A tree is its nodes in preorder, each a guess
(`uint32`), its depth (`uint32`), the reply that leads to it (`uint32`) and whether it may win
(`uint8`). Every row ends with a `digest`, so that damage cannot make a wrong proof.

Versions 1 to 4 had no `subtrees`. A build's rows stood in `positions` with the `goal` `build`, in
the columns `path`, `tree`, `low` and `splits`. In version 1, a reply was a `uint16`.
"""
