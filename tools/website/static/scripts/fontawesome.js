// Replaces the theme's script of the same name (1.5 MB). The theme's icon font draws the same icons.
