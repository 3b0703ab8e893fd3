"""The Typer commands. The only place that prints or prompts."""
