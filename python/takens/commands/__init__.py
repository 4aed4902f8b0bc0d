"""One module per command. `takens.load` finds their result classes here."""
