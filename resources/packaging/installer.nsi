; The Windows setup program. windows.py writes the defines that this includes.
Target ${TARGET}
!include "${GENERATED}"
!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define PROGRAM "$INSTDIR\${COMMAND}.exe"
!define DOCUMENT "${COMMAND}.Document"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${COMMAND}"

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} setup"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var OldFolder

!macro Refuse STATUS REASON
  MessageBox MB_OK|MB_ICONEXCLAMATION "${REASON}" /SD IDOK
  SetErrorLevel ${STATUS}
  Quit
!macroend

; Windows won't open a running program for writing.
!macro RefuseIfLocked FILE
  ${If} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${If} ${Errors}
      !insertmacro Refuse 3 "${NAME} is open, or you may not change its folder. Close it and try again."
    ${EndIf}
    FileClose $0
  ${EndIf}
!macroend

!macro RefuseIfRunning FOLDER
  !insertmacro RefuseIfLocked "${FOLDER}\${COMMAND}.exe"
  !insertmacro RefuseIfLocked "${FOLDER}\${COMMAND}.com"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    !insertmacro Refuse 5 "${NAME} needs 64-bit Windows 10 or later."
  ${EndIf}
  SetRegView 64
  StrCpy $1 "$LOCALAPPDATA\Programs\${COMMAND}"
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 "/ALLUSERS" $2
  ${IfNot} ${Errors}
    UserInfo::GetAccountType
    Pop $0
    ${If} $0 != "Admin"
      !insertmacro Refuse 4 "To install for all users, start the setup as an administrator."
    ${EndIf}
    SetShellVarContext all
    StrCpy $1 "$PROGRAMFILES64\${COMMAND}"
  ${EndIf}
  ReadRegStr $OldFolder SHCTX "${ENTRY}" InstallLocation
  ${If} $INSTDIR == "" ; no /D= was given
    StrCpy $INSTDIR $1
    ${If} ${FileExists} "$OldFolder\${COMMAND}.exe"
      StrCpy $INSTDIR $OldFolder
    ${EndIf}
  ${EndIf}
FunctionEnd

; The older copy's own uninstaller knows which files are its.
!macro RemoveCopyIn FOLDER
  ${If} ${FileExists} "${FOLDER}\${UNINSTALLER}"
    ExecWait '"${FOLDER}\${UNINSTALLER}" /S _?=${FOLDER}'
    Delete "${FOLDER}\${UNINSTALLER}"
    RMDir "${FOLDER}"
  ${EndIf}
!macroend

Section
  ; Nothing is removed until it is known that the new copy can be written.
  ClearErrors
  CreateDirectory "$INSTDIR"
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    !insertmacro Refuse 4 "You may not write to $INSTDIR. Start the setup again and choose another folder."
  ${EndIf}
  Delete $0
  !insertmacro RefuseIfRunning $INSTDIR
  ${If} $OldFolder != ""
    !insertmacro RefuseIfRunning $OldFolder
    !insertmacro RemoveCopyIn $OldFolder
  ${EndIf}
  !insertmacro RemoveCopyIn $INSTDIR

  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  File /r "${BUNDLE_FILES}"
  CreateShortcut /NoWorkingDir "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"
  CreateShortcut /NoWorkingDir "$DESKTOP\${NAME}.lnk" "${PROGRAM}"

  WriteRegStr SHCTX "Software\Classes\.rsq" "" "${DOCUMENT}"
  WriteRegStr SHCTX "Software\Classes\${DOCUMENT}" "" "${NAME} document"
  WriteRegStr SHCTX "Software\Classes\${DOCUMENT}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr SHCTX "Software\Classes\${DOCUMENT}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro TellExplorer

  WriteRegStr SHCTX "${ENTRY}" DisplayName "${NAME}"
  WriteRegStr SHCTX "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr SHCTX "${ENTRY}" DisplayIcon "${PROGRAM}"
  WriteRegStr SHCTX "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr SHCTX "${ENTRY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr SHCTX "${ENTRY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD SHCTX "${ENTRY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD SHCTX "${ENTRY}" NoModify 1
  WriteRegDWORD SHCTX "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RefuseIfRunning $INSTDIR
  SetRegView 64
  ReadRegStr $0 HKLM "${ENTRY}" InstallLocation
  ${If} $0 == $INSTDIR
    SetShellVarContext all
  ${EndIf}

  !insertmacro RemoveInstalledFiles
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir "$INSTDIR"

  ; The shortcuts and the file type may by now belong to another copy, or to another program.
  ReadRegStr $0 SHCTX "${ENTRY}" InstallLocation
  ${If} $0 == $INSTDIR
    Delete "$SMPROGRAMS\${NAME}.lnk"
    Delete "$DESKTOP\${NAME}.lnk"
    DeleteRegKey SHCTX "${ENTRY}"
    DeleteRegKey SHCTX "Software\Classes\${DOCUMENT}"
    ReadRegStr $0 SHCTX "Software\Classes\.rsq" ""
    ${If} $0 == "${DOCUMENT}"
      DeleteRegValue SHCTX "Software\Classes\.rsq" ""
      DeleteRegKey /ifempty SHCTX "Software\Classes\.rsq"
    ${EndIf}
    !insertmacro TellExplorer
  ${EndIf}
SectionEnd
