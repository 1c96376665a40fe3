notes: [第一条, 第二条]
