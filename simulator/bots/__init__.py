"""The bots. Each stands behind `simulator.fight.bot.Bot`, and no rule imports one."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simulator.fight.bot import Bot
    from simulator.fight.state import Rules


def bot_for(rules: Rules) -> Bot:
    """The bot that plays a scene."""
    bot: Bot = import_module(f"{__name__}.{rules.system.key}.bot").SystemBot(rules)
    return bot
