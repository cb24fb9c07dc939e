package store

import (
	"encoding/binary"
	"errors"
	"time"
)

// Alarm is when a game's clocks must next be looked at. It may be early, and is
// never late. A game has one at most.
type Alarm struct {
	Game string    `json:"game"`
	At   time.Time `json:"at"`
	// Faults counts the times in a row that it could not be dealt with.
	Faults int `json:"faults,omitempty"`
}

// The bucket has each alarm twice: by its time, and by its game. These begin the keys.
const byTime, byGame = "@", "g"

func (a Alarm) key() []byte {
	return append(binary.BigEndian.AppendUint64([]byte(byTime), uint64(max(0, a.At.UnixMilli()))), a.Game...)
}

// Alarm looks up a game's alarm.
func (t *Tx) Alarm(game string) (*Alarm, error) { return get[Alarm](t, due, byGame+game) }

// SetAlarm replaces a game's alarm. One without a time leaves it none.
func (t *Tx) SetAlarm(a Alarm) error {
	if old, _ := t.Alarm(a.Game); old != nil { // a damaged one is written over
		if err := t.DropAlarm(*old); err != nil {
			return err
		}
	}
	if a.At.IsZero() {
		return nil
	}
	return errors.Join(t.put(due, a.key(), a), t.put(due, []byte(byGame+a.Game), a))
}

// DropAlarm removes one that Alarms gave.
func (t *Tx) DropAlarm(a Alarm) error {
	if own, _ := t.Alarm(a.Game); own != nil && own.At.UnixMilli() != a.At.UnixMilli() {
		return t.delete(due, a.key())
	}
	return errors.Join(t.delete(due, a.key()), t.delete(due, []byte(byGame+a.Game)))
}

// Alarms returns at most so many of the alarms that are due by a time, earliest
// first, and the time of the one after them, if any. It reads only keys, so that
// no damaged record can stop it, and leaves Faults out.
func (t *Tx) Alarms(by time.Time, most int) (alarms []Alarm, next time.Time) {
	const nameAt = len(byTime) + 8
	cursor := t.bucket(due).Cursor()
	for key, _ := cursor.Seek([]byte(byTime)); len(key) > nameAt && key[0] == byTime[0]; key, _ = cursor.Next() {
		at := time.UnixMilli(int64(binary.BigEndian.Uint64(key[len(byTime):]))).UTC()
		if at.After(by) || len(alarms) == most {
			return alarms, at
		}
		alarms = append(alarms, Alarm{Game: string(key[nameAt:]), At: at})
	}
	return alarms, time.Time{}
}
