name: new-action
description: Morale checks for the opposition.
extends: [rifts-sdc]
