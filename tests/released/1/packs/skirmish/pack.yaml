name: skirmish
description: A small game of slings and bombs.
language: 1

