messages:
  not_found:
    page: It does not exist, or has been removed.
  not_ordinary:
    page: '"{}" is not a file of this workspace. Upload it.'
  unknown_address:
    page: >-
      This machine's owner must first allow the variable {1} here. Once they have written this in a
      YAML file in configs/, an admin can enter its value on the Platforms screen: {2}
  wrong_password:
    page: The name or the password is wrong.
