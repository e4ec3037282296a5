"""The bots. Each stands behind `simulator.fight.bot.Bot`, and no rule imports one."""
