package chart

import (
	"fmt"
	"slices"
	"strings"
)

// Chances sums up what each face of a die gives: "D2 33%, Ex 50%, A1 17%".
func Chances(faces [DieSides]string) string {
	counts := map[string]int{}
	for _, result := range faces {
		counts[result]++
	}
	var chances []string
	for i, result := range faces {
		if slices.Index(faces[:], result) == i {
			chances = append(chances, fmt.Sprintf("%s %d%%", result, (100*counts[result]+DieSides/2)/DieSides))
		}
	}
	return strings.Join(chances, ", ")
}
