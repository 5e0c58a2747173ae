"""A Warhammer battle and its score: all that Champions' Challenge and Attack the Camp share."""
