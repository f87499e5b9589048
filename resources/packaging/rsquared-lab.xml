<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rsquared-lab">
    <comment>R² Lab document</comment>
    <icon name="rsquared-lab"/>
    <glob pattern="*.rsq"/>
  </mime-type>
</mime-info>
