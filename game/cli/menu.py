from game.files.config import load_config
from game.ui.app import App
from game.ui.screens.home.home import Home


def command() -> None:
    """What `hotstove` does with no command."""
    app = App(load_config())
    Home(app).show_title()
    app.run()
