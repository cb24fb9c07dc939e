package hosting

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/umpire/umpire/pbem/logging"
)

func TestAPanicInACommandShowsNoSecret(t *testing.T) {
	var log strings.Builder
	command := Command[int, int]{name: "doomed", do: func(desk, int) (int, error) { panic("R1 is a dummy") }}
	_, err := command.at(desk{log: logging.Settings{Level: slog.LevelError}.New(&log)}, 0)
	if err == nil || strings.Contains(err.Error()+log.String(), "dummy") || !strings.Contains(log.String(), "command_test.go") {
		t.Errorf("the error is %v, and the log %s", err, &log)
	}
}
