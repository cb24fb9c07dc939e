package config

import (
	"cmp"
	"fmt"
	"net"
	"strconv"
	"strings"

	"github.com/umpire/umpire/pbem/logging"
)

type logSection struct {
	Format string `toml:"format"`
	Level  string `toml:"level"`
}

type monitorSection struct {
	Listen string `toml:"listen"`
}

func (r *reader) log(s logSection) (settings logging.Settings) {
	if err := settings.SetFormat(keyword(s.Format)); err != nil {
		r.fault("log.format: %v", err)
	}
	if err := settings.SetLevel(keyword(s.Level)); err != nil {
		r.fault("log.level: %v", err)
	}
	return settings
}

func (r *reader) monitor(s *monitorSection) string {
	if s == nil || s.Listen == "" {
		return ""
	}
	address, err := ListenAddress(keyword(s.Listen))
	if err != nil {
		r.fault("monitor.listen: %v", err)
	}
	return address
}

// ListenAddress returns HOST:PORT. A port with no host means loopback, so other
// computers are let in only by name.
func ListenAddress(text string) (string, error) {
	host, port, err := "", text, error(nil)
	if strings.Contains(text, ":") {
		host, port, err = net.SplitHostPort(text)
	}
	if _, bad := strconv.ParseUint(port, 10, 16); err != nil || bad != nil {
		return "", fmt.Errorf("%q is not a place to listen; give a port up to 65535, like 9464, or an address and a port, like 192.0.2.7:9464", text)
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), nil
}
