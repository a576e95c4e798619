"""The tagger and dependency parser: its data, network, training and export."""
