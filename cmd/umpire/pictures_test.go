package main

import (
	"bytes"
	"flag"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/mailtemplates/hexmap"
	"github.com/umpire/umpire/mailtemplates/mapimage"
)

var picturesFolder = flag.String("pictures", "", "write the pictures of the test of pictures to this folder")

// pictured has the largest scenario of each game, and one for each further map.
var pictured = strings.Fields(`jerusalem/historical yugoslavia/zagreb bundeswehr/invasion dmz/seoul lebanon/1982-three
	mechwar/breakthrough mechwar/kuneitra assault/crossing assault/meeting`)

// scenes returns the first seat's opening position, and then its report with the most news from the first letters of a bot game.
func scenes(tb testing.TB, id string) (opening, busiest mapimage.Scene) {
	tb.Helper()
	const letters = 14
	rules, err := catalog().Open(id, nil)
	if err != nil {
		tb.Fatal(err)
	}
	env, seat := engine.Env{Dice: playtest.Dice("")}, rules.Scenario().Seats[0]
	game, _ := engine.NewGame(rules, env)
	var news []engine.Event
	for i := 0; i < letters+len(rules.Scenario().Seats) && game.Over() == nil; i++ {
		q := game.Questions()[0]
		if q.Seat == seat && q.Kind != "deploy" {
			scene := mapimage.Scene{Sheet: game.View(seat).Sheet(), Events: engine.VisibleTo(seat, news).Events(), Title: rules.Scenario().Title}
			scene.Ground = hexmap.Matters(scene.Sheet, scene.Events).Hexes()
			if opening.Sheet.Map == nil {
				opening, opening.Ground = scene, nil
			}
			if news = nil; len(scene.Events) >= len(busiest.Events) {
				busiest = scene
			}
		}
		news = append(news, playtest.Send(tb, game, q.Seat, game.View(q.Seat).BotLetter(), env)...)
	}
	return opening, busiest
}

func TestEveryGamesPictureIsSmallEnoughToMail(t *testing.T) {
	const most = 400_000
	for _, id := range pictured {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			opening, busiest := scenes(t, id)
			whole := busiest
			whole.Ground = nil
			for name, scene := range map[string]mapimage.Scene{"opening": opening, "busiest": busiest, "whole": whole} {
				picture := mapimage.Draw(scene)
				img, err := png.Decode(bytes.NewReader(picture.PNG))
				must(t, err)
				if size := img.Bounds().Size(); size.X != picture.Width || size.Y != picture.Height || len(picture.PNG) > most {
					t.Errorf("the %s picture is %v, claims %d by %d, and takes %d bytes", name, size, picture.Width, picture.Height, len(picture.PNG))
				}
				if *picturesFolder != "" {
					must(t, os.WriteFile(filepath.Join(*picturesFolder, strings.ReplaceAll(id, "/", "-")+"-"+name+".png"), picture.PNG, 0o644))
				}
			}
		})
	}
}

// The terrain has been drawn before the clock starts.
func BenchmarkPicture(b *testing.B) {
	for _, id := range pictured {
		_, busiest := scenes(b, id)
		whole := busiest
		whole.Ground = nil
		for i, scene := range []mapimage.Scene{busiest, whole} {
			b.Run(id+[]string{"", "/whole"}[i], func(b *testing.B) {
				size := len(mapimage.Draw(scene).PNG)
				for b.Loop() {
					mapimage.Draw(scene)
				}
				b.ReportMetric(float64(size)/1000, "KB")
			})
		}
	}
}
