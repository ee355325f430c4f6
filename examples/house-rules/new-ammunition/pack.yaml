name: new-ammunition
description: Silver rounds, for hunting the supernatural.
extends: [rifts-sdc]
