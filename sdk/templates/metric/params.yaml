word: 续航
