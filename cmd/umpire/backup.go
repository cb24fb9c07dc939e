package main

type upkeepCommands struct{}
