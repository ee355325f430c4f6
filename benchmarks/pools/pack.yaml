name: pools
