package dice

import "testing"

// The expected values come from sha256sum: "k s 1" hashes to 10f8..., and
// "k s 74" to fea8..., whose first byte must be passed over.
func TestRollFollowsThePublishedRecipe(t *testing.T) {
	for _, c := range []struct{ n, sides, want int }{{1, 6, 0x10%6 + 1}, {1, 10, 0x10%10 + 1}, {74, 6, 0xa8%6 + 1}} {
		if got := Roll("k", "s", c.n, c.sides); got != c.want {
			t.Errorf("die %d of %d sides is %d, want %d", c.n, c.sides, got, c.want)
		}
	}
	if got := Salt([]string{"red", "", "blue"}); got != "db4400ccf909656c956b89e4ab99c50cccdf320b6a59487119f2356ed84b0769" {
		t.Errorf("the salt is %s", got)
	}
}

func TestEachKeyLeadsToTheAnchor(t *testing.T) {
	chain := Chain{Secret: SecretFromSeed(7), Turns: 16}
	key := chain.Key(16)
	for turn := 15; turn >= 1; turn-- {
		if key = key.Previous(); key != chain.Key(turn) {
			t.Fatalf("key %d is not the hash of key %d", turn, turn+1)
		}
	}
	if key.Previous() != chain.Key(0) || chain.Key(0) == (Chain{Secret: NewSecret(), Turns: 16}).Key(0) {
		t.Error("the anchor does not commit to this chain")
	}
}

func TestSecretSurvivesAsText(t *testing.T) {
	secret := NewSecret()
	text, _ := secret.MarshalText()
	var back Secret
	if err := back.UnmarshalText(text); err != nil || back != secret {
		t.Errorf("read back %x, %v", back, err)
	}
	if back.UnmarshalText(text[2:]) == nil {
		t.Error("a short secret was accepted")
	}
}
