package main

type programCommands struct{}
