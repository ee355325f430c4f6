name: fudge
description: Four Fudge dice against four, with stress boxes.
