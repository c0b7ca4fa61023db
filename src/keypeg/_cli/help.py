"""The options of `--help`, in groups."""

from collections import defaultdict

import click

_COMMON = "Common options"
# By the names of their parameters. Any other option is a common one.
_GROUPS = {
    "Other boards": (
        *("pegs", "colors", "symbols", "no_repeats", "guess_repeats", "no_leading_zero"),
        "feedback",
    ),
    "Word lists": (
        *("guess_words", "any_guess", "without", "encoding", "keep_yo", "same_letters"),
        *("no_names", "column", "guess_column"),
    ),
    "Weights": ("weights", "default_weight", "weight_column"),
    "Tuning": (
        *("candidates_only", "seed", "effort", "beat", "no_symmetry", "stats", "force"),
        *("threads", "memory", "checkpoint", "scheduler"),
    ),
}
_GROUP_OF = {name: title for title, names in _GROUPS.items() for name in names}


class GroupedHelp(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = defaultdict(list)
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                records[_GROUP_OF.get(option.name or "", _COMMON)].append(record)
        for title in (_COMMON, *_GROUPS):
            if records[title]:
                with formatter.section(title):
                    formatter.write_dl(records[title])
