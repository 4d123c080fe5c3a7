# Settings for every repository. A repository may add others.
feedback_days: 120
