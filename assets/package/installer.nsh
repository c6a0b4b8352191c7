; This folder is on every user's PATH already, so PATH itself is never edited.
!define MUNTIN_COMMAND "$LOCALAPPDATA\Microsoft\WindowsApps\muntin.cmd"

!macro customInstall
  FileOpen $0 "${MUNTIN_COMMAND}" w
  FileWrite $0 '@"$INSTDIR\bin\muntin.cmd" %*$\r$\n'
  FileClose $0
!macroend

!macro customUnInstall
  Delete "${MUNTIN_COMMAND}"
!macroend
