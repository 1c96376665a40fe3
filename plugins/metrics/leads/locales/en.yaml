title: Leads

commands:
  leads list: {title: List the leads}
  leads set: {title: Follow up a lead}
  leads archive: {title: Archive a lead}
  leads restore: {title: Restore a lead}
  leads delete: {title: Delete a lead}

messages:
  more:
    page: There are more.
  stale_note:
    page: "Nothing was saved, since someone else has changed the note to “{0}” (revision {1})."
