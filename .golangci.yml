version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    # The import directions of docs/architecture.md. Nothing can import cmd.
    depguard:
      rules:
        engine:
          list-mode: lax
          files: ["${base-path}/engine/**"]
          deny:
            - { pkg: github.com/umpire/umpire/rulesets, desc: imports point down }
            - { pkg: github.com/umpire/umpire/store, desc: imports point down }
            - { pkg: github.com/umpire/umpire/mailtemplates, desc: imports point down }
            - { pkg: github.com/umpire/umpire/pbem, desc: imports point down }
        rulesets:
          list-mode: lax
          files: ["${base-path}/rulesets/**"]
          deny:
            - { pkg: github.com/umpire/umpire/store, desc: imports point down }
            - { pkg: github.com/umpire/umpire/mailtemplates, desc: imports point down }
            - { pkg: github.com/umpire/umpire/pbem, desc: imports point down }
        store:
          list-mode: lax
          files: ["${base-path}/store/**"]
          deny:
            - { pkg: github.com/umpire/umpire/rulesets, desc: imports point down }
            - { pkg: github.com/umpire/umpire/mailtemplates, desc: imports point down }
            - { pkg: github.com/umpire/umpire/pbem, desc: imports point down }
        mailtemplates:
          list-mode: lax
          files: ["${base-path}/mailtemplates/**"]
          deny:
            - { pkg: github.com/umpire/umpire/rulesets, desc: imports point down }
            - { pkg: github.com/umpire/umpire/store, desc: imports point down }
            - { pkg: github.com/umpire/umpire/pbem, desc: imports point down }
        pbem:
          list-mode: lax
          files: ["${base-path}/pbem/**"]
          deny:
            - { pkg: github.com/umpire/umpire/rulesets, desc: the service knows no game by name }
        bbolt:
          list-mode: lax
          files: ["$all", "!${base-path}/store/**"]
          deny:
            - { pkg: go.etcd.io/bbolt, desc: only store knows bbolt }
        modernbattles:
          list-mode: lax
          files: ["${base-path}/rulesets/modernbattles/**"]
          allow: [github.com/umpire/umpire/rulesets/modernbattles]
          deny:
            - { pkg: github.com/umpire/umpire/rulesets, desc: what games share belongs in engine }
        lebanon:
          list-mode: lax
          files: ["${base-path}/rulesets/lebanon/**"]
          allow: [github.com/umpire/umpire/rulesets/lebanon]
          deny:
            - { pkg: github.com/umpire/umpire/rulesets, desc: what games share belongs in engine }
        mechwar:
          list-mode: lax
          files: ["${base-path}/rulesets/mechwar/**"]
          allow: [github.com/umpire/umpire/rulesets/mechwar]
          deny:
            - { pkg: github.com/umpire/umpire/rulesets, desc: what games share belongs in engine }
        assault:
          list-mode: lax
          files: ["${base-path}/rulesets/assault/**"]
          allow: [github.com/umpire/umpire/rulesets/assault]
          deny:
            - { pkg: github.com/umpire/umpire/rulesets, desc: what games share belongs in engine }
        example:
          list-mode: lax
          files: ["${base-path}/rulesets/example/**"]
          allow: [github.com/umpire/umpire/rulesets/example]
          deny:
            - { pkg: github.com/umpire/umpire/rulesets, desc: what games share belongs in engine }
    misspell:
      ignore-rules: [defence, armour, neighbour, neighbours]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
