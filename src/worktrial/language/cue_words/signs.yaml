# Cues that hold in every language. en.yaml says what each cue stands for.
done: '✅|✔|☑|🎉'
failed: '❌|✖|⛔|🚫|✗'
result: '=|→|⇒|👉'
ceiling: 'l[ií]mi[et]|m[aá]xim|massim|höchst|obergrenze|plafond|上限|限度|最大|最高'
