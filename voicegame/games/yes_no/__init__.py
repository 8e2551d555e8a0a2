"""Never say yes or no."""

NAME = "yes-no"
