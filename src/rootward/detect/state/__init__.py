"""The devices' state, probed or pasted: first the symptoms that it shows, then the checks that explain them."""
