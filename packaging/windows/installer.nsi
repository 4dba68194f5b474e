; The installer. It is given VERSION, ICON, FILES (the unpacked zip) and OUTPUT.
; It installs for one user, so it needs no administrator. Removing it leaves saves and settings.
Target amd64-unicode
Name Moonhaul
OutFile "${OUTPUT}"
Icon "${ICON}"
UninstallIcon "${ICON}"
BrandingText "Moonhaul ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Moonhaul"
RequestExecutionLevel user
ManifestDPIAware true
XPStyle on
SetCompressor zlib ; most of it is the Moon, which is compressed already

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Moonhaul
VIAddVersionKey FileDescription "Moonhaul's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Moonhaul project"

!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Moonhaul"

Page directory
Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

Section
    SetOutPath $INSTDIR
    RMDir /r "$INSTDIR\share\moonhaul" ; an older release's craft and scenarios would still be listed
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Moonhaul.lnk" "$INSTDIR\moonhaul.exe"
    WriteRegStr HKCU "${LISTED}" DisplayName Moonhaul
    WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTED}" DisplayIcon "$INSTDIR\moonhaul.exe"
    WriteRegStr HKCU "${LISTED}" Publisher "The Moonhaul project"
    WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTED}" NoModify 1
    WriteRegDWORD HKCU "${LISTED}" NoRepair 1
SectionEnd

; Only what was installed, since the folder may hold other things.
Section Uninstall
    Delete "$SMPROGRAMS\Moonhaul.lnk"
    DeleteRegKey HKCU "${LISTED}"
    RMDir /r "$INSTDIR\share\moonhaul"
    RMDir "$INSTDIR\share"
    RMDir /r "$INSTDIR\Moonhaul manual"
    RMDir /r "$INSTDIR\Moonhaul licences"
    Delete "$INSTDIR\moonhaul.exe"
    Delete "$INSTDIR\moonhaul.com"
    Delete "$INSTDIR\moonhaul-terrain.exe"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
SectionEnd
